// Sweeps: many random starts under the board's rule, edges and size, for each value of one parameter.

import { computed, effect, signal } from "@preact/signals";
import type { Swept } from "#wasm";
import { Button, Hint, Line, Row, Select, type View, wholeNumber } from "../../ui/controls.tsx";
import { download } from "../../ui/handover.tsx";
import { type Outcome, outcomeOf } from "../../ui/outcome.ts";
import { Status } from "../../ui/status.tsx";
import { core } from "../core.ts";
import { Job } from "../jobs/job.ts";
import type { Turn } from "../jobs/recipes.ts";
import { typedForm } from "../keep/typed.ts";
import { cols, edges, hidesRule, player, rows, ruleInFull } from "../state/board.ts";

const form = typedForm("sweep", {
  varied: "density",
  values: "0.1:0.9:0.05",
  density: "0.5",
  generations: "300",
  seeds: "10",
  measure: "",
});
const isOpen = signal(false);
/** The results say what they are of, so they stay when the board or the form changes. */
const outcome = signal<{ progress?: number; swept?: Swept; error?: string }>({});
let running: Job<"sweep"> | undefined;

const choices = computed(() => {
  const parameters = core.ruleParameters(ruleInFull.value).filter(({ name }) => name !== "seed");
  const [variables, measures] = [
    ["density", ...parameters.map(({ name }) => name)],
    core.measureNames(ruleInFull.value, edges.value),
  ];
  const among = (all: string[], chosen: string) => (all.includes(chosen) ? chosen : all[0]);
  return {
    variables,
    measures,
    varied: among(variables, form.value.varied),
    measure: among(measures, form.value.measure),
  };
});

function stop(result: typeof outcome.value = {}): void {
  running?.free();
  running = undefined;
  outcome.value = result;
}

function hear({ value, error }: Outcome<Turn<Swept>>): void {
  if (!value || value.output) stop({ swept: value?.output, error });
  else outcome.value = { progress: Number(value.progress) };
}

function begin(): void {
  const [{ values, density, generations, seeds }, { varied, measure }] = [form.peek(), choices.peek()];
  const { universe } = player;
  const { value, error } = outcomeOf(() => {
    const plan = {
      vary: `${varied}=${values}`,
      fill: varied === "density" ? 0 : Number(density.trim() || Number.NaN),
      generations: wholeNumber(generations, "The generation", 0, 10 ** 9),
      seeds: wholeNumber(seeds, "The number of seeds", 1, 10 ** 6),
      measure,
    };
    return new Job({ name: "sweep", plan, universe, link: () => universe.linkToStart() }, hear);
  });
  stop({ error, progress: value && 0 });
  running = value;
  running?.resume();
}

/** Fills the form in and opens it, for a lesson. */
export function prepareSweep(fields: Partial<typeof form.value>): void {
  form.set(fields);
  isOpen.value = true;
  requestAnimationFrame(() => document.getElementById("sweep")?.scrollIntoView());
}

// The results name their rule.
effect(() => void (hidesRule.value && stop()));

function Form(): View {
  const [{ values, density, generations, seeds }, { variables, measures, varied, measure }] = [
    form.value,
    choices.value,
  ];
  const { progress, swept, error } = outcome.value;
  const options = (names: string[]) => names.map((name) => [name, name] as const);
  return (
    <div class="stack">
      <Hint>
        Runs this rule on random boards of {rows.value} × {cols.value} with {edges.value} edges. Your board stays as it
        is.
      </Hint>
      <Row>
        <Select label="Vary" options={options(variables)} value={varied} onChange={(varied) => form.set({ varied })} />
        <Line label="From:to:step" value={values} onChange={(values) => form.set({ values })} />
      </Row>
      <Row>
        <Select
          label="Measure"
          options={options(measures)}
          value={measure}
          onChange={(measure) => form.set({ measure })}
        />
        <Line
          label="At generation"
          inputMode="numeric"
          value={generations}
          onChange={(generations) => form.set({ generations })}
        />
      </Row>
      <Row>
        <Line label="Seeds for each" inputMode="numeric" value={seeds} onChange={(seeds) => form.set({ seeds })} />
        {varied !== "density" && (
          <Line
            label="Density, 0 to 1"
            inputMode="decimal"
            value={density}
            onChange={(density) => form.set({ density })}
          />
        )}
      </Row>
      <Row>
        <Button onPress={progress === undefined ? begin : () => stop()}>
          {progress === undefined ? "Run the sweep" : "Stop"}
        </Button>
        {progress !== undefined && <progress aria-label="Runs that are done" value={progress} />}
      </Row>
      <Status kind="error">{error}</Status>
      {swept && (
        <>
          <img
            class="analyse-sweep"
            alt="A plot of the sweep. The CSV has its figures."
            src={`data:image/svg+xml,${encodeURIComponent(swept.svg)}`}
          />
          <Hint>{swept.about}. The line is the mean, and the band one standard deviation to either side.</Hint>
          <Row>
            <Button onPress={() => download({ name: "sweep.csv", contents: swept.csv }, "text/csv")}>
              Save the sweep as CSV
            </Button>
            <Button onPress={() => download({ name: "sweep.svg", contents: swept.svg }, "image/svg+xml")}>
              As SVG
            </Button>
          </Row>
        </>
      )}
    </div>
  );
}

export function SweepSection(): View {
  if (hidesRule.value) return null;
  return (
    <details
      id="sweep"
      class="analyse-counts"
      open={isOpen.value}
      onToggle={(event) => (isOpen.value = event.currentTarget.open)}
    >
      <summary>Sweep a parameter over many seeds</summary>
      {isOpen.value && (rows.value === null ? <Hint>A sweep needs a board with edges.</Hint> : <Form />)}
    </details>
  );
}
