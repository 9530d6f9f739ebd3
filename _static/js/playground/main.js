// Connects the playground's own controls, and the page's address, to the stage.

/** @import { Board } from "./gestures.js" */

import { catalogue, defaults } from "./built.js";
import { addControls } from "./controls.js";
import { Engine } from "./engine.js";
import { followKeys, followPointer } from "./gestures.js";
import { BadLink, readLink, writeLink } from "./link.js";
import { Stage } from "./stage.js";
import { aboutTheData } from "./words.js";

const root = one(document, ".ll-playground", HTMLElement);
/** @param {string} selector */
const part = (selector) => one(root, selector, HTMLElement);
const menu = one(root, ".pg-experiment select", HTMLSelectElement);
const sections = all(document, "section[data-experiment]", HTMLElement);

const engine = new Engine(part(".pg-status"));
const stage = new Stage(root, engine, show);
const showOptions = addControls(part(".pg-options"), catalogue.options, (name, value) =>
  stage.setOption(name, value),
);
let addressTimer = 0;

function show() {
  const { scene, points, earlier } = stage;
  showOptions(scene.options);
  showStory(scene.experiment);
  part(".pg-tested").textContent = aboutTheData(scene, points);
  part(".pg-compare").ariaPressed = String(scene.sides.length > 1);
  part(".pg-undo").ariaDisabled = String(!earlier.length);
  part(".pg-desk").hidden = false;
  // The address follows the scene, so a reload loses nothing. Browsers limit how often.
  clearTimeout(addressTimer);
  if (engine.wanted || earlier.length) addressTimer = setTimeout(writeAddress, 300);
}

function writeAddress() {
  history.replaceState(null, "", `#${writeLink(stage.scene)}`);
}

/** @param {string} experiment */
function showStory(experiment) {
  const story = part(".pg-story");
  menu.value = experiment;
  if (story.dataset.shown === experiment) return;
  story.dataset.shown = experiment;
  const section = sections.find((each) => each.dataset.experiment === experiment);
  const text = section ? all(section, "p:not(.pg-open)", HTMLElement) : [];
  story.replaceChildren(...text.map((each) => each.cloneNode(true)));
}

/** Opens what the address holds, and returns whether it held a scene. */
function openAddress() {
  const text = location.hash.slice(1);
  const preset = Object.hasOwn(catalogue.presets, text);
  if (!text || (!preset && document.getElementById(text))) return false;
  try {
    stage.open(readLink(text));
  } catch (error) {
    if (!(error instanceof BadLink)) throw error;
    part(".pg-alert").textContent =
      `This link cannot be opened, because ${error.message}. ` +
      "Ask for the link again, or choose an experiment below.";
    root.scrollIntoView();
    return false;
  }
  part(".pg-alert").textContent = "";
  root.scrollIntoView();
  engine.start().catch((error) => engine.say(error.message));
  return true;
}

for (const section of sections) {
  const name = section.dataset.experiment ?? "";
  const title = one(section, "h2", HTMLElement).firstChild?.textContent ?? "";
  menu.add(new Option(title, name));
  const link = make("a", { href: `#${name}` }, "Open this experiment");
  link.ariaLabel = `Open this experiment: ${title}`;
  section.append(make("p", { className: "pg-open" }, link));
}
menu.addEventListener("input", () => {
  part(".pg-alert").textContent = "";
  if (menu.value) stage.open(catalogue.presets[menu.value]);
  else stage.change({ experiment: "" });
});

part(".pg-compare").addEventListener("click", () => {
  const [a, b] = stage.scene.sides;
  const learner = a.learner === "svm" ? "tree" : "svm";
  const other = { learner, settings: defaults(catalogue.learners[learner].controls) };
  stage.change({ sides: b ? [a] : [a, other] });
});
part(".pg-share").addEventListener("click", async () => {
  writeAddress();
  try {
    await navigator.clipboard.writeText(location.href);
    engine.say(
      "The link is copied. It holds the points and settings, but no edited code.",
    );
  } catch {
    engine.say("The link could not be copied. Copy it from the browser’s address bar.");
  }
});
part(".pg-clear").addEventListener("click", () => {
  const options = { ...stage.scene.options, data: "own" };
  stage.change({ experiment: "", options, points: null });
});
part(".pg-undo").addEventListener("click", () => stage.undo());
root.addEventListener("keydown", (event) => {
  const undo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (
    !undo ||
    !(event.target instanceof Element) ||
    event.target.closest(".pg-editors")
  )
    return;
  event.preventDefault();
  stage.undo();
});
const working = one(root, ".pg-show-working", HTMLInputElement);
working.addEventListener("input", () => {
  for (const side of stage.sides) side.showWorking(working.checked);
});

/** @type {Board} */
const board = {
  points: () => stage.points,
  tool: () => one(root, ".pg-tools :checked", HTMLInputElement).value,
  change(points, gesture) {
    if (points.length <= catalogue.mostPoints) stage.change({ points }, gesture);
    else engine.say(`The playground holds at most ${catalogue.mostPoints} points.`);
  },
  inspect(place, asked) {
    if (!asked && !engine.wanted) return; // a passing pointer downloads nothing
    for (const side of stage.sides) {
      side.element
        .querySelector(".pg-inspected")
        ?.setAttribute("aria-live", asked ? "polite" : "off");
      if (asked) side.plot.showCursor(place);
      side.inspect(place);
    }
  },
  speak(words) {
    part(".pg-spoken").textContent = words;
  },
};
for (const { plot } of stage.sides) {
  followPointer(plot, board);
  followKeys(plot, board);
}

addEventListener("hashchange", openAddress);
if (!openAddress()) stage.open(stage.scene);
