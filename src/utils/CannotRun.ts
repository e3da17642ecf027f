/** The work cannot be done, for a cause that the user can mend. The command prints the message alone, and exits with 2. */
export class CannotRun extends Error {}
