/** A request or a command that was refused, or lost on the way. Its message is for the user. */
export class RequestError extends Error {
  /** @param {string} code as in the protocol, or "offline" @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}
