// Starts the playground. This is a classic script, so that it runs from disk too, and can
// say why the rest does not.

{
  const root = one(document, ".ll-playground", HTMLElement);
  const alert = one(root, ".pg-alert", HTMLElement);
  alert.textContent = pythonMissing();
  if (!alert.textContent) {
    // A link to an experiment should land on the playground, and not on its description.
    for (const section of all(document, ".ll-playground ~ section", HTMLElement)) {
      section.dataset.experiment = section.id;
      root.prepend(make("span", { id: section.id }));
      section.removeAttribute("id");
    }
    import("./main.js").catch(() => {
      alert.textContent =
        "The playground could not be loaded. Check your connection, and reload the page.";
    });
  }
}
