// The Open button, and dropping a file anywhere on the page.

import type { Action } from "../app.ts";
import { ImportDialog } from "./dialog.ts";
import "./import.css";

let current: ImportDialog | undefined;

export const importAction: Action = {
  id: "import",
  label: "Open",

  install(app) {
    const hasFile = (event: DragEvent) => event.dataTransfer?.types.includes("Files") && !event.defaultPrevented;
    // A panel that takes files of its own has cancelled the event by now.
    addEventListener("dragover", (event) => hasFile(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      const file = hasFile(event) && event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      if (!current?.isOpen) current = new ImportDialog(app);
      current.takeFile(file);
    });
  },

  open(app, { text }) {
    if (!current?.isOpen) current = new ImportDialog(app);
    if (text) current.takeText(text);
  },
};
