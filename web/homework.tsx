/** An assignment's page: for a pupil, or with `?view=desk` for its teacher. */

import { PupilPage, resume } from "./homework/pupil/page.tsx";
import { TeacherPage } from "./homework/teacher/page.tsx";
import { showPage } from "./ui/page.tsx";
import "./homework.css";

if (new URLSearchParams(location.search).get("view") === "desk") {
  showPage(<TeacherPage />);
} else {
  resume();
  showPage(<PupilPage />);
}
