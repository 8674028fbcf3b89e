/** The project file, which holds data, settings and results. See docs/formats.md. */
import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { z } from 'zod';
import { InputError } from '../text/errors.ts';
import { METHODS } from '../models/base/model.ts';
import { checkParameters } from './parameter-formats.ts';
import { checkFileSize } from '../data/read/sheet/limits.ts';
import { readOptionsSchema } from '../data/read/options/schema.ts';
import { textFile, type SourceFile } from '../data/read/options/options.ts';
import { readData, settled, type Reading, type ReadRequest } from '../data/read/read-data.ts';
import { readingFromJson, readingToJson } from './saved-reading.ts';

const FORMAT = 'bkt-playground project';
const VERSION = 2;

const fitSchema = z.object({
  model: z.string(),
  switches: z.record(z.string(), z.string()),
  method: z.enum(METHODS),
  seconds: z.number(),
  logLikelihood: z.number(),
  warnings: z.array(z.string()).readonly(),
  estimates: z
    .array(
      z.object({
        name: z.string(),
        of: z.string(),
        estimate: z.number(),
        low: z.number(),
        high: z.number(),
        undetermined: z.boolean().optional(),
      }),
    )
    .readonly(),
});

function suitsItsModel(fit: z.infer<typeof fitSchema>): boolean {
  try {
    checkParameters(fit);
    return true;
  } catch {
    return false;
  }
}

const step = {
  first: z.int(),
  last: z.int(),
  count: z.int(),
  share: z.number(),
  low: z.number(),
  high: z.number(),
};
const curveSchema = z.object({
  accuracy: z.number().nullable(),
  byStep: z.array(z.object(step)).readonly(),
});

const resultsSchema = z.object({
  /** The fit's settings and the number of answers, as text. Results are used while it matches. */
  key: z.string(),
  fit: fitSchema,
  accuracy: z.object({ fitted: curveSchema, majority: curveSchema }).optional(),
});
export type Results = z.infer<typeof resultsSchema>;

const packedSchema = z.object({ name: z.string(), gzipBase64: z.string() });
type Packed = z.infer<typeof packedSchema>;

const savedSchema = z.object({
  file: packedSchema,
  qMatrix: packedSchema.optional(),
  parameters: packedSchema.optional(),
  /** Q-matrices that are compared with the one in use. */
  rivals: z.array(packedSchema).optional(),
  options: readOptionsSchema.optional(),
  /** The answers themselves, and how they were read. Version 1 has none. */
  reading: packedSchema.optional(),
  /** The view's settings, as a link holds them. */
  settings: z.record(z.string(), z.string()),
  /** Results can be computed again, so faulty ones never keep the data from opening or saving. */
  results: resultsSchema
    .refine(({ fit }) => suitsItsModel(fit))
    .optional()
    .catch(undefined),
});

export interface Project
  extends ReadRequest, Pick<z.infer<typeof savedSchema>, 'settings' | 'results'> {
  readonly parameters?: SourceFile;
  readonly rivals?: readonly SourceFile[];
}

const streamOf = (bytes: Uint8Array): ReadableStream<Uint8Array<ArrayBuffer>> =>
  new Blob([new Uint8Array(bytes)]).stream();

const bytesOf = async (stream: ReadableStream): Promise<Uint8Array> =>
  new Uint8Array(await new Response(stream).arrayBuffer());

async function pack({ name, bytes }: SourceFile): Promise<Packed> {
  const gzip = streamOf(bytes).pipeThrough(new CompressionStream('gzip'));
  return { name, gzipBase64: toBase64(await bytesOf(gzip)) };
}

async function unpack({ name, gzipBase64 }: Packed): Promise<SourceFile> {
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      checkFileSize(name, (size += chunk.length), ' or more');
      output.enqueue(chunk);
    },
  });
  const plain = streamOf(fromBase64(gzipBase64)).pipeThrough(new DecompressionStream('gzip'));
  return { name, bytes: await bytesOf(plain.pipeThrough(limit)) };
}

export async function writeProject(project: Project): Promise<string> {
  const { file, qMatrix, parameters, rivals, options, settings, results } = project;
  const reading = readingToJson(settled(await readData(project)));
  const saved = savedSchema.parse({
    options,
    settings,
    results,
    reading: await pack(textFile('reading.json', reading)),
    file: await pack(file),
    qMatrix: qMatrix && (await pack(qMatrix)),
    parameters: parameters && (await pack(parameters)),
    rivals: rivals && (await Promise.all(rivals.map(pack))),
  });
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...saved })}\n`;
}

/** The settings and results are as the file's `version` wrote them. */
export async function readProject({
  name,
  bytes,
}: SourceFile): Promise<Project & { readonly version: number; readonly saved: Reading }> {
  try {
    const json: unknown = JSON.parse(new TextDecoder().decode(bytes));
    const { version } = z.object({ format: z.literal(FORMAT), version: z.number() }).parse(json);
    if (version !== 1 && version !== VERSION) {
      throw new InputError(
        `"${name}" is a project of version ${version}, and this release reads up to version ${VERSION}.`,
      );
    }
    const { file, qMatrix, parameters, rivals, reading, ...rest } = savedSchema.parse(json);
    const project = {
      ...rest,
      version,
      file: await unpack(file),
      qMatrix: qMatrix && (await unpack(qMatrix)),
      parameters: parameters && (await unpack(parameters)),
      rivals: rivals && (await Promise.all(rivals.map(unpack))),
    };
    const saved = reading
      ? readingFromJson(new TextDecoder().decode((await unpack(reading)).bytes))
      : await (await import('./version-1/read.ts')).readAsVersion1(project);
    return { ...project, saved };
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(`"${name}" is not a project file, or it is damaged.`, { cause });
  }
}
