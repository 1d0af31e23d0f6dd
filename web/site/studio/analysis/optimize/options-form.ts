import { html } from "lit-html";
import { formatPercent } from "../format.ts";

const objectives = [
  { objective: "clarity", name: "Clarity", description: "fewer misread words" },
  { objective: "speed", name: "Speed", description: "less finger travel" },
  { objective: "likeness", name: "Likeness", description: "less to relearn" },
] as const;

const effortLevels = [
  { effort: 0.1, name: "Quick", duration: "seconds" },
  { effort: 1, name: "Normal", duration: "a minute or two" },
  { effort: 5, name: "Thorough", duration: "5 to 10 min" },
];

/** The form for the optimizer's objective weights and search effort. */
export class OptimizerOptionsForm {
  readonly options = { clarity: 8, speed: 2, likeness: 0, effort: 1 };
  readonly #onChange: () => void;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get totalWeight(): number {
    return objectives.reduce((sum, { objective }) => sum + this.options[objective], 0);
  }

  render(isDisabled: boolean) {
    const createInputHandler =
      (option: keyof OptimizerOptionsForm["options"]) => (event: Event) => {
        this.options[option] = Number((event.target as HTMLInputElement).value);
        this.#onChange();
      };
    const renderSlider = ({ objective, name, description }: (typeof objectives)[number]) => {
      const weightPercent = formatPercent(this.options[objective] / (this.totalWeight || 1), 0);
      return html`<label class="objective">
        <span>${name}<small>${description}</small></span>
        <input type="range" min="0" max="10" aria-label=${name} aria-valuetext=${weightPercent}
          .value=${String(this.options[objective])} @input=${createInputHandler(objective)} />
        <span aria-hidden="true">${weightPercent}</span>
      </label>`;
    };
    const renderEffortOption = ({
      effort,
      name,
      duration,
    }: (typeof effortLevels)[number]) => html`<label>
      <input type="radio" name="optimiser-effort" value=${effort}
        .checked=${effort === this.options.effort} @change=${createInputHandler("effort")} />
      ${name}<small>${duration}</small>
    </label>`;
    return html`
      <fieldset ?disabled=${isDisabled}><legend>What matters</legend>${objectives.map(renderSlider)}</fieldset>
      <fieldset ?disabled=${isDisabled}>
        <legend>Effort</legend>
        <div class="efforts">${effortLevels.map(renderEffortOption)}</div>
      </fieldset>
    `;
  }
}
