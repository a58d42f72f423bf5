// The Share dialog. It shares what is on screen: a board, an assignment or a puzzle, and as a link first.

import "./share.css";
import { batch, signal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Hint, Select, type View } from "../../ui/controls.tsx";
import { outcomeOf, unlessRefused } from "../../ui/outcome.ts";
import { Status } from "../../ui/status.tsx";
import { PuzzleHandout, SharedPuzzle } from "../discover/handout.tsx";
import { moment, player, useStillBoard } from "../state/board.ts";
import { dialog, panel } from "../state/place.ts";
import { AssignmentHandout } from "../teach/assignment.tsx";
import { ExerciseHandout } from "../teach/exercise.tsx";
import { madePuzzle } from "../teach/puzzle.tsx";
import { Board } from "../ui/board.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useJob } from "../ui/work.ts";
import { SharedExercise } from "../write/panel.tsx";
import { publicAddress } from "./address.tsx";
import { Choices, departures, sharingFor } from "./choices.tsx";
import { beginFigure, type Figure } from "./figure.ts";
import { Offered, OfferedImage } from "./offer.tsx";
import { WAYS } from "./ways.ts";

/** The board in a longer link would be unpacked and played up to its generation again, only to look the same. */
const LONGEST_PREVIEWED = 100_000;

const chosenWay = signal(WAYS[0].id);

export function openShare(way = WAYS[0].id): void {
  batch(() => {
    [chosenWay.value, departures.value, dialog.value] = [way, {}, "share"];
  });
}

function BoardDialog(): View {
  useStillBoard();
  const way = WAYS.find(({ id }) => id === chosenWay.value) ?? WAYS[0];
  const sharing = sharingFor(way.choices);
  const needsFigure = way.choices.includes("frames");
  const request = [
    needsFigure,
    moment.value,
    ...Object.values(sharing.figure).map(String),
    JSON.stringify(sharing.figure.keys),
  ];
  const figure = useJob(
    () => (needsFigure ? beginFigure(player.universe, player.stage.view, sharing.figure) : undefined),
    request,
  );
  const fragment = unlessRefused(sharing.fragment);
  const outcome = useMemo(
    () =>
      needsFigure && !figure?.value
        ? (figure as undefined)
        : outcomeOf(() => way.offer(sharing, figure?.value as Figure)),
    [way, figure, fragment, publicAddress.value, JSON.stringify([sharing.look, sharing.panel, sharing.ownScript])],
  );
  const image = outcome?.value?.image;
  return (
    <Dialog title="Share this board" class="share">
      <div class="share-columns">
        <div class="stack">
          <Select
            label="Share as"
            options={WAYS.map(({ id, label }) => [id, label])}
            value={way.id}
            onChange={(id) => (chosenWay.value = id)}
          />
          <Hint>{way.hint}</Hint>
          <Offered outcome={outcome} />
        </div>
        <fieldset class="share-preview" aria-label="Preview">
          {image ? (
            <OfferedImage image={image} />
          ) : (
            outcome?.value &&
            fragment &&
            (fragment.length > LONGEST_PREVIEWED ? (
              <Hint>A board this large has no preview.</Hint>
            ) : (
              <Board app="" link={fragment} {...sharing.look} />
            ))
          )}
        </fieldset>
        <div class="stack">
          <Choices offered={way.choices} />
        </div>
      </div>
    </Dialog>
  );
}

function MadePuzzle(): View {
  const { value, error } = madePuzzle.value;
  return value ? <PuzzleHandout puzzle={value.text} hasRule={value.hasRule} /> : <Status kind="error">{error}</Status>;
}

export function ShareDialog(): View {
  switch (panel.value) {
    case "check":
    case "assignment":
      return (
        <Dialog title="Share this assignment" class="held">
          <AssignmentHandout />
        </Dialog>
      );
    case "write":
    case "make-exercise":
      return (
        <Dialog title="Share this exercise" class="held">
          {panel.value === "write" ? <SharedExercise /> : <ExerciseHandout />}
        </Dialog>
      );
    case "discover":
      return (
        <Dialog title="Share this puzzle" class="held">
          <SharedPuzzle />
        </Dialog>
      );
    case "make-puzzle":
      return (
        <Dialog title="Share this puzzle" class="held">
          <MadePuzzle />
        </Dialog>
      );
    default:
      return <BoardDialog />;
  }
}
