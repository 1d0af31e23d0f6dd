import { html, render } from "lit-html";
import { requireElement } from "../common/dom/elements.ts";

export interface TabContent {
  id: string;
  title: string;
  element: HTMLElement;
  onShow?(): void;
  onHide?(): void;
}

/** The breakpoint of studio.css from which the editor is always visible and has no tab. */
const wideScreenQuery = matchMedia("(min-width: 900px)");
/** The titles of the tabs that collapse the keyboard, to leave more space on a phone. */
const tabsWithoutKeyboard = new Set(["Score", "Optimise"]);

function setKeyboardOpen(isOpen: boolean): void {
  const toggle = requireElement("toggle-keyboard", HTMLButtonElement);
  toggle.ariaExpanded = String(isOpen);
  toggle.textContent = isOpen ? "Hide keyboard" : "Show keyboard";
  requireElement("try", HTMLElement).classList.toggle("closed", !isOpen);
}

/** Sets up the tab list, with an Edit tab for `editor` followed by one tab for each of `panels`. */
export function setUpTabs(editor: HTMLElement, panels: readonly TabContent[]): void {
  const editTab: TabContent = { id: "edit", title: "Edit", element: editor };
  const getVisibleTabs = () => (wideScreenQuery.matches ? panels : [editTab, ...panels]);
  let currentTab: TabContent | undefined;
  /** The tab that the user selected. It is restored if a device rotation hid it temporarily. */
  let preferredTab = editTab;

  const renderTab = (tab: TabContent) => html`<button type="button" role="tab" id="tab-${tab.id}"
    aria-controls=${tab === editTab ? editor.id : `panel-${tab.id}`}
    aria-selected=${tab === currentTab} tabindex=${tab === currentTab ? 0 : -1}
    ?hidden=${!getVisibleTabs().includes(tab)} @click=${() => selectTab(tab)}
    @keydown=${(event: KeyboardEvent) => handleKeyDown(event, tab)}>${tab.title}</button>`;
  const renderPanel = (tab: TabContent) => html`<div id="panel-${tab.id}" role="tabpanel"
    aria-label=${tab.title} ?hidden=${tab !== currentTab}>${tab.element}</div>`;

  function selectTab(tab: TabContent): void {
    const previousTab = currentTab;
    preferredTab = tab;
    currentTab = getVisibleTabs().includes(tab) ? tab : getVisibleTabs()[0];
    editor.role = wideScreenQuery.matches ? null : "tabpanel";
    editor.hidden = !wideScreenQuery.matches && currentTab !== editTab;
    render([editTab, ...panels].map(renderTab), requireElement("tabs", HTMLElement));
    render(panels.map(renderPanel), requireElement("panels", HTMLElement));
    if (!currentTab || currentTab === previousTab) return;
    previousTab?.onHide?.();
    setKeyboardOpen(!tabsWithoutKeyboard.has(currentTab.title));
    currentTab.onShow?.();
  }

  function handleKeyDown(event: KeyboardEvent, focusedTab: TabContent): void {
    const tabs = getVisibleTabs();
    const index = tabs.indexOf(focusedTab);
    const nextIndex = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    const nextTab = nextIndex === undefined ? undefined : tabs.at(nextIndex % tabs.length);
    if (!nextTab) return;
    event.preventDefault();
    selectTab(nextTab);
    requireElement(`tab-${nextTab.id}`, HTMLElement).focus();
  }

  const toggle = requireElement("toggle-keyboard", HTMLButtonElement);
  toggle.onclick = () => setKeyboardOpen(toggle.ariaExpanded !== "true");
  wideScreenQuery.onchange = () => selectTab(preferredTab);
  selectTab(preferredTab);
}
