import { Download, Table2 } from 'lucide-react';
import { useId, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { messageOf } from '../../core/text/errors.ts';
import { DataTable } from '../ui/DataTable.tsx';
import { download } from '../ui/download.ts';
import { Notice } from '../ui/Notice.tsx';
import { Popover } from '../ui/Popover.tsx';
import { FIGURE_TABLES, type Table } from './table.ts';

export interface FigureProps {
  /** How lessons find it. It stays the same when the title is reworded. */
  readonly id?: string;
  /** Says what the picture shows. */
  readonly title: string;
  /** One sentence, computed from the numbers, that says what to notice. */
  readonly sentence: ReactNode;
  /** Spans the whole row of a `Figures` grid. */
  readonly wide?: boolean;
  /** Small controls that belong to this picture alone. */
  readonly controls?: ReactNode;
  /** The picture's numbers, for its table and its CSV file. Called only on request. */
  readonly table?: () => Table;
}

interface FrameProps extends FigureProps {
  /** The picture as an SVG file. It defaults to the first `<svg>` among the children. */
  readonly toSvg?: () => Promise<string>;
  readonly children: ReactNode;
}

const FORMATS = ['png', 'svg', 'csv'] as const;

/** The frame of every picture: its title, its sentence, its data table and its exports. */
export function Figure(props: FrameProps): ReactElement {
  const { id, title, sentence, wide = false, controls, table, toSvg, children } = props;
  const titleId = useId();
  const body = useRef<HTMLDivElement>(null);
  const [showTable, setShowTable] = useState(false);
  const [failure, setFailure] = useState<string>();

  async function save(format: (typeof FORMATS)[number]): Promise<void> {
    const name = `${title
      .toLowerCase()
      .replaceAll(/[^\p{L}\p{N}]+/gu, '-')
      .replace(/-$/, '')}.${format}`;
    const { savePng, standaloneSvg, tableAsCsv } = await import('./export.ts');
    if (format === 'csv') return table && download(name, tableAsCsv(table()));
    const drawing = body.current?.querySelector<SVGSVGElement>('svg:not(.lucide)');
    const svg = toSvg ? await toSvg() : drawing && standaloneSvg(drawing);
    if (!svg) throw new Error('There is no picture to save yet.');
    return format === 'svg' ? download(name, svg) : savePng(name, svg);
  }

  return (
    <figure
      ref={(figure) => {
        if (figure) FIGURE_TABLES.set(figure, table);
      }}
      className="figure card"
      data-wide={wide}
      data-figure={id}
      aria-labelledby={titleId}
    >
      <div className="figure-head">
        <h2 id={titleId}>{title}</h2>
        <span className="stale-badge">Out of date</span>
        {table && (
          <button
            type="button"
            className="icon-button"
            title="Show the numbers"
            aria-label={`Show the numbers: ${title}`}
            aria-pressed={showTable}
            onClick={() => setShowTable(!showTable)}
          >
            <Table2 />
          </button>
        )}
        <Popover trigger={<Download />} label={`Save: ${title}`} className="icon-button" menu>
          {FORMATS.filter((format) => format !== 'csv' || table).map((format) => (
            <button
              key={format}
              type="button"
              onClick={() => void save(format).catch((error) => setFailure(messageOf(error)))}
            >
              Save as {format.toUpperCase()}
            </button>
          ))}
        </Popover>
      </div>
      {controls && <div className="figure-controls">{controls}</div>}
      <div className="figure-body" ref={body}>
        {children}
      </div>
      {showTable && table && <DataTable label={`Numbers: ${title}`} {...table()} />}
      {failure && (
        <Notice tone="error" onDismiss={() => setFailure(undefined)}>
          {failure}
        </Notice>
      )}
      <figcaption>{sentence}</figcaption>
    </figure>
  );
}

/** Lays figures out in as many columns as fit, up to two. */
export function Figures({ children }: { readonly children: ReactNode }): ReactElement {
  return <div className="figures">{children}</div>;
}
