// The Prepare tab: a shelf of things to start from, and the editor for the one that is open.

import { el, fill } from "./dom.js";
import { draft, onDraft, restoreDraft } from "./prepare-draft.js";
import { editor } from "./prepare-editor.js";
import { shelf } from "./prepare-shelf.js";
import { addTab } from "./tabs.js";
import { attempt } from "./toast.js";

let show;

addTab({ id: "prepare", label: "Prepare", order: 30, mount, show: () => show() });

function mount(panel) {
  const toEditor = () => turn(true);
  const parts = { shelf: shelf(toEditor), editor: editor(() => turn(false)) };
  let opened = null;

  function turn(editing) {
    parts.editor.hidden = !editing;
    parts.shelf.element.hidden = editing;
    if (!editing) parts.shelf.refresh();
    scrollTo(0, 0);
  }
  onDraft(() => {
    if (opened !== draft.opened) turn(true);
    opened = draft.opened;
  });
  show = () => parts.editor.hidden && parts.shelf.refresh();
  parts.editor.hidden = true;
  fill(panel, el("h2.unseen", "Prepare"), parts.shelf.element, parts.editor);
  attempt(restoreDraft());
}
