/** What a phone fetches only once it is needed, as a class joins at once on one Wi-Fi. */

export { PupilExperiment } from "../experiment/pupil.tsx";
export { drawInstrumentsIn, InstrumentRack } from "../instruments/rack.tsx";
export { ResultsPanel } from "../results/panel.tsx";
export { RowTaker } from "../results/take-row.tsx";
export { Description, Narrator } from "../spoken/index.tsx";
export { HostBar } from "./host-bar.tsx";
