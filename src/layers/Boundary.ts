// An error boundary. The host retires a slot's entry for the whole page when it throws, so nothing of ours may.
import { Component, type ReactNode } from 'react'

export class Boundary extends Component<{ readonly fallback?: ReactNode; readonly children: ReactNode }, { failed: boolean }> {
  override state = { failed: false }

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true }
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children
  }
}
