// Connects the playground's own controls, and the page's address, to the stage.

import { connectBoard } from "./board.js";
import { catalogue, choiceOf } from "./built.js";
import { addControls } from "./controls.js";
import { write } from "./drawing.js";
import { Engine } from "./engine.js";
import { BadLink, readLink, writeLink } from "./link.js";
import { Stage } from "./stage.js";
import { aboutTheData, nameOfData } from "./words.js";

const WIDE = 896; // pixels, as in page.css
const NO_STORY =
  "Choose a data set, or place points of both classes in the plot. " +
  "Then choose a learner, and change its hyperparameters.";

const root = one(document, ".ll-playground", HTMLElement);
/** @param {string} selector */
const part = (selector) => one(root, selector, HTMLElement);
const menu = one(root, ".pg-experiment", HTMLSelectElement);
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
  write(part(".pg-tested"), aboutTheData(scene, points));
  part(".pg-compare").ariaPressed = String(scene.sides.length > 1);
  part(".pg-undo").ariaDisabled = String(!earlier.length);
  write(part(".pg-data summary span"), nameOfData(scene, points));
  part(".pg-desk").hidden = false;
  root.classList.remove("pg-coming");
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
  if (story.dataset.shown === experiment) return;
  menu.value = experiment;
  story.dataset.shown = experiment;
  const section = sections.find((each) => each.dataset.experiment === experiment);
  const text = section
    ? all(section, "p:not(.pg-open)", HTMLElement)
    : [make("p", {}, NO_STORY)];
  story.replaceChildren(...text.map((each) => each.cloneNode(true)));
}

/**
 * Opens what an address holds, and returns whether it held a scene.
 * @param {string} address
 */
function openAddress(address) {
  const text = new URL(address).hash.slice(1);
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
  const title = one(section, "h2", HTMLElement).textContent.replace(/#$/, "");
  menu.add(new Option(title, name));
  const link = make("a", { href: `#${name}` }, "Open this experiment");
  link.ariaLabel = `Open this experiment: ${title}`;
  section.append(make("p", { className: "pg-open" }, link));
  one(section, ".pg-thumbnails", HTMLElement).addEventListener("click", () =>
    link.click(),
  );
}
menu.addEventListener("input", () => {
  part(".pg-alert").textContent = "";
  if (menu.value) stage.open(catalogue.presets[menu.value]);
  else stage.change({ experiment: "" });
});

part(".pg-compare").addEventListener("click", () => {
  const [a, b] = stage.scene.sides;
  const other = choiceOf(a.learner === "svm" ? "tree" : "svm");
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
connectBoard(root, stage, engine);
// Beside the plots there is room for the data's controls. Above them, they start folded.
one(root, ".pg-data", HTMLDetailsElement).open = root.clientWidth >= WIDE;

addEventListener("hashchange", ({ newURL }) => openAddress(newURL));
if (!openAddress(location.href)) stage.open(stage.scene);
