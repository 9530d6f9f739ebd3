// Starts the playground. This is a classic script, so that it runs from disk too, and can
// say why the rest does not.

{
  const root = one(document, ".ll-playground", HTMLElement);
  const alert = one(root, ".pg-alert", HTMLElement);
  alert.textContent = pythonMissing();
  if (!alert.textContent) {
    root.classList.add("pg-coming");
    // A link to an experiment should land on the playground, and not on its description.
    for (const section of all(document, ".pg-gallery > section", HTMLElement)) {
      section.dataset.experiment = section.id;
      root.prepend(make("span", { id: section.id }));
      section.removeAttribute("id");
    }
    import("./main.js").catch(() => {
      root.classList.remove("pg-coming");
      alert.textContent =
        "The playground could not be loaded. Check your connection, and reload the page.";
    });
  }
}
