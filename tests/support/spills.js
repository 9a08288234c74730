/** The names of the controls that stick out sideways from their panel, dialog or table cell. */
export const spills = (page) =>
  page
    .locator(':is(.outliner, .inspector, dialog) :is(.number, select, button, input):visible')
    .evaluateAll((controls) =>
      controls
        .filter((control) => {
          const holder = control.closest('td, .outliner, .inspector, dialog');
          const [inner, outer] = [control, holder].map((element) => element.getBoundingClientRect());
          return inner.left < outer.left - 1 || inner.right > outer.right + 1;
        })
        .map((control) => (control.querySelector('input') ?? control).ariaLabel ?? control.textContent),
    );
