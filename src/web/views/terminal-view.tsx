import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { ProgramName } from '../../../roms/release.ts';
import { attempt } from '../notices.ts';

export function TerminalView({ program }: { program: ProgramName }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let isWanted = true;
    let close: (() => void) | undefined;
    void attempt(async () => {
      const { openTerminal } = await import('./terminal.ts');
      if (isWanted && parent.current) close = openTerminal(parent.current, program);
    });
    return () => {
      isWanted = false;
      close?.();
    };
  }, [program]);
  return <div class="terminal-view" ref={parent} />;
}
