/** The provider reports what does not exist as an error, with no code. */
export async function ifFound<T>(lookup: Promise<T>): Promise<T | undefined> {
  try {
    return await lookup;
  } catch (error) {
    if (/ not found\b|Error 404|record set, got 0/.test((error as Error).message)) return undefined;
    throw error;
  }
}
