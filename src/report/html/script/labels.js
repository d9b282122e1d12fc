// The reader's own verdicts: two buttons beside each of ours, and the file that `rehearsal label` takes in.
/** @import { SavedLabel, Trial } from "./types.js" */
import { homeOf } from "./data.js";
import { fill, h } from "./dom.js";
import { icon, prose, statusBadge, tag } from "./parts.js";
import { pageKey, store, stored } from "./storage.js";
import { say } from "./words.js";

const LABELS_FILE = "rehearsal-labels.json";

/** @type {Map<string, SavedLabel>} */
const drafts = new Map(stored(`labels ${pageKey}`));
const tray = h("div.tray", { role: "region" });

function keepDrafts() {
  store(`labels ${pageKey}`, drafts.size > 0 ? [...drafts] : null);
}

/**
 * @param {Trial} trial
 * @param {string} [check] Without one, the label is on the whole turn.
 */
export function labelButtons(trial, check) {
  const { suite, column, id } = homeOf(trial);
  if (column.replies === "scripted" || trial.turns.length === 0) return null;
  const { run, started, paths, model, variant } = column;
  const subject = { suite: suite.name, run, started, paths, model, variant, case: id, trial: trial.number, check };
  const key = JSON.stringify(subject);
  const note = h("input.label-note", {
    placeholder: say.labelNote,
    "aria-label": say.labelNote,
    value: drafts.get(key)?.note,
    input: () => {
      const draft = drafts.get(key);
      if (draft) draft.note = typed(note);
      keepDrafts();
    },
  });
  const show = () => {
    for (const each of buttons)
      each.setAttribute("aria-pressed", String(each.dataset.verdict === drafts.get(key)?.verdict));
    note.hidden = !drafts.has(key);
  };
  const buttons = /** @type {const} */ (["pass", "fail"]).map((verdict) => {
    const click = () => {
      if (drafts.get(key)?.verdict === verdict) drafts.delete(key);
      else drafts.set(key, { ...subject, verdict, note: typed(note) });
      keepDrafts();
      show();
      labelTray();
    };
    const name = say.labelAs(check ?? id, say.status[verdict]);
    return h(
      `button.is-${verdict}`,
      { "data-verdict": verdict, title: name, "aria-label": name, click },
      icon(verdict),
      h("span", null, say.status[verdict]),
    );
  });
  show();
  return [h("span.label-buttons", null, h("small", null, say.yourVerdict), buttons), note];
}

/**
 * Those that the project already holds.
 * @param {Trial} trial
 */
export function keptLabels({ labels = [] }) {
  return labels.map(({ check, verdict, note, by, labeller }) =>
    h(
      "p.kept-label",
      null,
      h("small", null, say.labelBy(by)),
      labeller === "model" && tag(say.modelLabelled),
      check && h("code", null, check),
      statusBadge(verdict),
      note,
    ),
  );
}

/** @param {HTMLElement} input */
function typed(input) {
  return input instanceof HTMLInputElement ? input.value.trim() : "";
}

/** Stays at the foot of the window while there are labels to save. */
export function labelTray() {
  const name = h("input", {
    placeholder: say.yourName,
    "aria-label": say.yourName,
    value: stored("name") ?? "",
    input: () => store("name", typed(name)),
  });
  const save = () => {
    const file = { rehearsal_labels: 1, by: typed(name) || undefined, labels: [...drafts.values()] };
    const href = URL.createObjectURL(new Blob([`${JSON.stringify(file, null, 2)}\n`], { type: "application/json" }));
    h("a", { href, download: LABELS_FILE }).click();
  };
  const discard = () => {
    if (!confirm(say.confirmDiscard)) return;
    drafts.clear();
    keepDrafts();
    location.reload();
  };
  tray.hidden = drafts.size === 0;
  tray.ariaLabel = say.labels;
  fill(
    tray,
    h("b", { role: "status" }, say.labelCount(drafts.size)),
    h("span.muted", null, prose(say.thenRun(`rehearsal label ${LABELS_FILE}`))),
    name,
    h("button.button", { id: "save-labels", click: save }, say.saveLabels),
    h("button.button", { click: discard }, say.discardLabels),
  );
  return tray;
}
