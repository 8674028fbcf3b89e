import { Component, type ReactNode } from 'react';
import { messageOf } from '../../core/text/errors.ts';
import { addressOf, goTo, useAddress } from '../state/address.ts';
import { Notice } from '../ui/Notice.tsx';

interface State {
  readonly message?: string;
}

/** Keeps a fault in one view from taking the page, and any uploaded work, with it. */
export class ErrorBoundary extends Component<{ readonly children: ReactNode }, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { message: messageOf(error) };
  }

  readonly #reset = (): void => {
    goTo(addressOf(useAddress.getState().view, new Map()));
    this.setState({ message: undefined });
  };

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <div className="view-failure">
        <Notice tone="error">
          This view could not be shown. {this.state.message}{' '}
          <button type="button" className="button small" onClick={this.#reset}>
            Reset the view
          </button>
        </Notice>
      </div>
    );
  }
}
