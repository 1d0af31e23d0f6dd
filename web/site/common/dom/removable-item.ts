/** Creates a list item with a remove button, whose accessible name is `actionLabel` then `text`. */
export function createRemovableItem(
  text: string,
  actionLabel: string,
  onRemove: () => void,
): HTMLLIElement {
  const label = Object.assign(document.createElement("bdi"), { textContent: text });
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "quiet",
    textContent: "×",
    title: actionLabel,
    ariaLabel: `${actionLabel} ${text}`,
    onclick: onRemove,
  });
  const item = document.createElement("li");
  item.append(label, button);
  return item;
}
