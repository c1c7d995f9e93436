// Conveniences on top of pages that already work as plain forms.

document.documentElement.classList.add("scripted");

/**
 * Handles an event on any element that matches, now or after a swap.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: Event) => void} handle
 */
function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) handle(element, event);
  });
}

on("change", "[data-submit]", (field) => field.closest("form")?.requestSubmit());

on("submit", "[data-confirm]", (form, event) => {
  if (!confirm(form.dataset.confirm)) event.preventDefault();
});

on("submit", "[data-busy]", (form) => form.setAttribute("aria-busy", "true"));

// A page that comes back from the history is no longer busy.
addEventListener("pageshow", () => {
  for (const form of document.querySelectorAll("[aria-busy]")) form.removeAttribute("aria-busy");
});

// A control that the user has touched ignores its attributes, so it is told to show what the server sent.
document.addEventListener("htmx:finally:swap", () => {
  for (const form of document.querySelectorAll("#data form")) if (form instanceof HTMLFormElement) form.reset();
});

on("click", "[data-dismiss]", (button) => button.parentElement?.remove());

on("click", "[data-copy]", async (button) => {
  const field = button.parentElement?.querySelector("input");
  if (!field) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Press Ctrl+C"; // plain HTTP has no clipboard, except on loopback
  }
});
