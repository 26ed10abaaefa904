import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { hasExecutable } from '../model/disk-library.ts';
import { paused, setPaused, setSideBySide, sideBySide } from '../model/playback.ts';
import type { Run } from '../model/run.ts';
import { startGame, startSideBySide } from '../model/workbench.ts';
import { attempt, tell } from '../notices.ts';
import { settings } from '../storage/settings.ts';
import { Button, focusScreen, openPanel } from './controls.tsx';

const SPEEDS: readonly (readonly [speed: number, label: string])[] = [
  [0.5, '½× speed'],
  [1, '1990 speed'],
  [3, '3× speed'],
  [1000, 'Flat out'],
];

function Switch({ setting, children }: { setting: Signal<boolean>; children: string }): JSX.Element {
  const flip = (): void => {
    setting.value = !setting.value;
  };
  return (
    <Button on={setting.value} action={flip} resumes repeats>
      {children}
    </Button>
  );
}

async function toggleSideBySide(run: Run): Promise<void> {
  const { program } = run;
  if (sideBySide.value) return setSideBySide(false);
  if (hasExecutable(program)) return startSideBySide(run);
  const { title, whyNoOriginal = '' } = program.guide;
  if (!program.release) return tell(`${whyNoOriginal} There is no DOS original to run beside it.`.trim());
  tell(`To watch the original alongside, load your own copy of ${title}. Disks says where to get one.`);
  openPanel.value = 'Disks';
}

export function Toolbar({ run }: { run: Run }): JSX.Element {
  const { program } = run;
  const { isTextOnly } = program;
  return (
    <div class="toolbar">
      <div class="row">
        <Button action={() => startGame(program)} resumes>
          New game
        </Button>
        <StartClock run={run} />
        <Button on={paused.value} action={() => setPaused(!paused.value)} resumes repeats>
          Pause
        </Button>
        <Speed />
      </div>
      <div class="row">
        <Button on={sideBySide.value !== undefined} action={() => toggleSideBySide(run)} resumes>
          Side by side
        </Button>
        <Switch setting={settings.muted}>Mute</Switch>
        <Switch setting={settings.crtLook}>CRT look</Switch>
        <Switch setting={settings.onScreenKeys}>Keys</Switch>
        {isTextOnly && <Switch setting={settings.terminal}>Terminal</Switch>}
        {isTextOnly && settings.terminal.value && <Switch setting={settings.screenReader}>Screen reader</Switch>}
      </div>
    </div>
  );
}

function Speed(): JSX.Element {
  // Someone who is choosing with the arrow keys must keep the focus.
  const isByPointer = useRef(false);
  const noteDevice = ({ type }: Event): void => {
    isByPointer.current = type === 'pointerdown';
  };
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    settings.speed.value = Number(currentTarget.value);
    if (isByPointer.current) focusScreen();
  };
  return (
    <select
      aria-label="Speed"
      value={settings.speed.value}
      onPointerDown={noteDevice}
      onKeyDown={noteDevice}
      onChange={onChange}
    >
      {SPEEDS.map(([speed, label]) => (
        <option key={speed} value={speed}>
          {label}
        </option>
      ))}
    </select>
  );
}

function StartClock({ run }: { run: Run }): JSX.Element {
  const onSubmit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const value = String(new FormData(event.currentTarget as HTMLFormElement).get('clock'));
    // The field leaves off seconds of 00.
    await attempt(() => startGame(run.program, value.length === 16 ? `${value}:00` : value), 'The start clock');
    focusScreen();
  };
  return (
    <form class="clock" key={run.id} onSubmit={onSubmit}>
      <label title="The clock at the start decides the deal or the word">
        Start clock
        <input name="clock" type="datetime-local" step={1} required defaultValue={run.start.clock} />
      </label>
      <button type="submit">Restart</button>
    </form>
  );
}
