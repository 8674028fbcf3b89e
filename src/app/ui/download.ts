import { create } from 'zustand';

interface Offered {
  readonly name: string;
  readonly content: string | Blob;
}

/** The last file offered inside a frame, whose host may block downloads without any sign. */
export const useFramedDownload = create<{ readonly file?: Offered }>(() => ({}));

/** Offers a file to the user. Text is saved as UTF-8. */
export function download(name: string, content: string | Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(typeof content === 'string' ? new Blob([content]) : content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
  if (top !== self) useFramedDownload.setState({ file: { name, content } });
}
