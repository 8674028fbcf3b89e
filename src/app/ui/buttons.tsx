import type { ComponentProps, ReactElement } from 'react';

type Props = ComponentProps<'button'>;

/** A button that shows only an icon. `label` is its name and, unless `title` is given, its tip. */
export function IconButton({
  label,
  className = '',
  ...button
}: Props & { readonly label: string }): ReactElement {
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...button}
    />
  );
}

/** A small button that is on or off. */
export function Chip({
  on,
  className = '',
  ...button
}: Props & { readonly on?: boolean }): ReactElement {
  return <button type="button" className={`chip ${className}`} aria-pressed={on} {...button} />;
}
