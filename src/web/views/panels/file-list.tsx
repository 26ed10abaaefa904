import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { count } from '../../../../harness/comparison/differences.ts';
import type { Definition } from '../../../../harness/definition.ts';
import { download } from '../../devices/files.ts';
import { addConvertedFile, addUserFiles } from '../../model/imports.ts';
import type { Run } from '../../model/run.ts';
import { startGame } from '../../model/workbench.ts';
import type { StoredFile } from '../../storage/database.ts';
import { previousVersion, putFile, userFiles } from '../../storage/user-files.ts';
import { Button, FileButton } from '../controls.tsx';

/** What the program has written and the user has added. */
export function FileList({ program, run }: { program: Definition; run: Run | undefined }): JSX.Element {
  /** The run that was going when the user last changed a file, and which still has the old ones. */
  const changedDuring = useSignal<Run | undefined>(undefined);
  const change = async (work: Promise<void>): Promise<void> => {
    await work;
    changedDuring.value = run;
  };
  const files = userFiles.value
    .filter((file) => file.program === program.name)
    .toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <div class="files" data-program={program.name}>
      <ul class="list">
        {files.map((file) => (
          <FileRow key={file.name} file={file} put={(bytes) => change(putFile(program.name, file.name, bytes))} />
        ))}
      </ul>
      <div class="row">
        <FileButton pick="several" take={(given) => change(addUserFiles(program.name, given))}>
          Add a file
        </FileButton>
        {program.converters?.map((converter) => (
          <FileButton key={converter.label} take={([file]) => change(addConvertedFile(program.name, converter, file))}>
            {converter.label}
          </FileButton>
        ))}
      </div>
      {run?.program === program && changedDuring.value === run && (
        <p class="hint">
          The running game keeps the files that it started with.{' '}
          <Button action={() => startGame(program)} resumes>
            Start with these
          </Button>
        </p>
      )}
    </div>
  );
}

function FileRow({ file, put }: { file: StoredFile; put: (bytes: Uint8Array | null) => Promise<void> }): JSX.Element {
  const {
    name,
    versions: [bytes],
  } = file;
  const previous = previousVersion(file);
  return (
    <li data-name={name} data-deleted={!bytes}>
      <span>
        <code>{name}</code> <small>{bytes ? count(bytes.length, 'byte') : 'deleted'}</small>
      </span>
      {bytes && (
        <Button label={`Download ${name}`} action={() => download(name, bytes)}>
          Download
        </Button>
      )}
      {previous && (
        <Button label={`Restore the previous version of ${name}`} action={() => put(previous)}>
          Restore
        </Button>
      )}
      {bytes && (
        <Button label={`Delete ${name}`} action={() => put(null)}>
          Delete
        </Button>
      )}
    </li>
  );
}
