/** Scripts that load when first needed. A failed load spoils nothing else, and can be tried again. */
import { useEffect, type ComponentType, type ReactElement, type ReactNode } from 'react';
import { create } from 'zustand';
import { Dialog } from './Dialog.tsx';
import { Notice } from './Notice.tsx';

interface Script<Module> {
  readonly start: () => void;
  /** `failure` is a notice to show in the module's place. */
  readonly use: () => { readonly module?: Module; readonly failure?: ReactElement };
}

export function script<Module>(load: () => Promise<Module>): Script<Module> {
  const useLoad = create<{ readonly module?: Module; readonly failures: number }>(() => ({
    failures: 0,
  }));
  let loading: Promise<void> | undefined;
  const start = (): void => {
    loading ??= load().then(
      (module) => useLoad.setState({ module }),
      () => {
        loading = undefined;
        useLoad.setState(({ failures }) => ({ failures: failures + 1 }));
        addEventListener('online', start, { once: true });
      },
    );
  };
  function useScript(): ReturnType<Script<Module>['use']> {
    const { module, failures } = useLoad();
    useEffect(() => start(), []);
    if (module || failures === 0) return { module };
    // Firefox and Safari remember a failed import until the page is reloaded.
    const failure = (
      <Notice tone="error">
        This part of the page could not be loaded. Check the connection. Your work is unchanged.{' '}
        <button type="button" className="button small" onClick={start}>
          Try again
        </button>{' '}
        {failures > 1 && (
          <>
            If the connection is back, save any file that you have loaded, and{' '}
            <button type="button" className="button small" onClick={() => location.reload()}>
              Reload the page
            </button>
          </>
        )}
      </Notice>
    );
    return { failure };
  }
  return { start, use: useScript };
}

type Load<Props> = () => Promise<{ readonly default: ComponentType<Props> }>;

/** `instead` is shown while the component loads, and is given the notice if that fails. */
export function onDemand<Props extends object>(
  load: Load<Props>,
  instead: (failure: ReactElement | undefined, props: Props) => ReactNode = (failure) => failure,
): ComponentType<Props> {
  const { use: useScript } = script(load);
  return function OnDemand(props) {
    const { module, failure } = useScript();
    return module ? <module.default {...props} /> : instead(failure, props);
  };
}

export function dialogOnDemand<Props extends { readonly onClose: () => void }>(
  title: string,
  load: Load<Props>,
): ComponentType<Props> {
  return onDemand(
    load,
    (failure, { onClose }) =>
      failure && (
        <Dialog title={title} onClose={onClose}>
          {failure}
        </Dialog>
      ),
  );
}
