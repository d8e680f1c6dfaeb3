/** The screen page: the app, what each feature adds to it, and where each part stands. */

import { mountAuthoring } from "./author/index.tsx";
import { Gate } from "./classroom/gate.tsx";
import { FrozenNotice } from "./classroom/host/panel.tsx";
import { mountClassroom, ShareButton } from "./classroom/index.tsx";
import { ownClass } from "./classroom/pupil/class-line.ts";
import { SeatCard } from "./classroom/pupil/identity.tsx";
import { WayBack } from "./classroom/pupil/own-copy.tsx";
import { WaitingNotice } from "./classroom/share/embedded.tsx";
import { TeamBoard } from "./classroom/teams.tsx";
import { SelectionActions, SpokenSelection } from "./edit/actions.tsx";
import { Editor } from "./edit/editor.ts";
import { mountEditing } from "./edit/index.tsx";
import { BuildNotices } from "./edit/notices.tsx";
import { SceneDrop } from "./edit/scene-files.tsx";
import { EmbeddedExperiment, isSimplyEmbedded } from "./experiment/embedded.tsx";
import { PupilExperiment } from "./experiment/pupil.tsx";
import { ExperimentTab } from "./experiment/start.tsx";
import { BackToExperiment, isExperimentInFront, openExperiment } from "./experiment/turn.tsx";
import { drawInstrumentsIn, InstrumentRack } from "./instruments/rack.tsx";
import { mountInstrumentTools } from "./instruments/tools.ts";
import { BoundSession } from "./lesson/field-formula.ts";
import { mountLesson } from "./lesson/index.tsx";
import { Sliders } from "./lesson/sliders.tsx";
import { ChartDock, ChartToggle } from "./measure/chart/row.tsx";
import { CollisionLog } from "./measure/collisions/log.tsx";
import { mountMeasuring } from "./measure/index.tsx";
import { NetForce } from "./measure/net-force.tsx";
import { Instruments } from "./measure/overlay/instrument.tsx";
import { mountPrinting } from "./print/worksheet.tsx";
import { mountResults } from "./results/index.tsx";
import { RowTaker } from "./results/take-row.tsx";
import { App } from "./screen/app.ts";
import { mountScreen } from "./screen/index.ts";
import { MenuButton } from "./screen/menu.tsx";
import { Notices } from "./screen/notices.tsx";
import { PanelTabs, SidePanels } from "./screen/panels.tsx";
import { Heading, Hint, Stage } from "./screen/stage.tsx";
import { ToolRails } from "./screen/tool-rails.tsx";
import { ZoomButtons } from "./screen/zoom.tsx";
import { SpokenScene } from "./spoken/index.tsx";
import { mountSpoken } from "./spoken/screen.tsx";
import { TimeBar } from "./time/time-bar.tsx";
import { mountTime } from "./time/timeline.ts";
import { showPage } from "./ui/page.tsx";
import "./screen.css";

export const app = new App();
const editor = new Editor(app);
// The list of keys comes in this order.
const timeline = mountTime(app);
const { pointer, collisions, zoom } = mountScreen(app);
const { actions, placer, misplaced } = mountEditing(app, editor);
const bench = mountMeasuring(app);
mountInstrumentTools(app, editor);
drawInstrumentsIn(app.view, app);
mountResults(app);
mountLesson(app, mountAuthoring(app));
mountClassroom(app, <ExperimentTab session={app} />);
mountSpoken(app);
mountPrinting(app);

function ScreenPage() {
  const classroom = ownClass.value ?? app;
  const [experiment, isInFront] = [openExperiment(classroom), isExperimentInFront(classroom)];
  const isSimple = isSimplyEmbedded(app);
  return (
    <>
      {experiment && (
        <PupilExperiment
          session={classroom}
          experiment={experiment}
          view="screen"
          hidden={!isInFront}
        />
      )}
      {isSimple && <EmbeddedExperiment session={app} />}
      <FullView hidden={isInFront || isSimple} />
      <Gate connection={app.connection} />
    </>
  );
}

function FullView({ hidden }: { hidden: boolean }) {
  return (
    <div class={app.embedded ? "screen embedded" : "screen"} hidden={hidden}>
      <header class="masthead">
        <Heading app={app} />
        <PanelTabs panels={app.panels} />
        <div class="actions">
          <ShareButton session={app} />
          <WayBack session={app} />
          <MenuButton menu={app.menu} />
        </div>
      </header>
      <main class="bench">
        <ToolRails tools={app.tools} />
        <div class="workspace">
          <Stage app={app} pointer={pointer}>
            <SpokenScene session={app} />
            <Instruments bench={bench} />
            <SceneDrop app={app} />
            <div class="stage-banner">
              <Notices session={app} />
              <BackToExperiment session={ownClass.value ?? app} />
              <FrozenNotice session={app} />
              <WaitingNotice session={app} />
              <BuildNotices app={app} placer={placer} misplaced={misplaced} />
            </div>
            <div class="stage-cards">
              <CollisionLog app={app} timeline={timeline} shown={collisions} />
            </div>
          </Stage>
          <div class="tray">
            <div class="underbar">
              <SelectionActions app={app} actions={actions} />
              <Hint pointer={pointer} />
              <ZoomButtons controls={zoom} />
            </div>
            <Sliders session={app} bare={app.panels.open === null} />
            <div class="dock">
              <TeamBoard session={app}>
                <NetForce bench={bench} />
              </TeamBoard>
              <InstrumentRack session={app}>
                <RowTaker session={app} />
              </InstrumentRack>
              <ChartDock bench={bench} />
            </div>
          </div>
        </div>
        <BoundSession.Provider value={app}>
          <SidePanels panels={app.panels} />
        </BoundSession.Provider>
        <div class="bottom-bar">
          <TimeBar app={app} timeline={timeline} />
          <SeatCard session={app} />
          <ChartToggle bench={bench} />
        </div>
        <SpokenSelection app={app} />
      </main>
    </div>
  );
}

if (showPage(<ScreenPage />)) app.connection.open();
