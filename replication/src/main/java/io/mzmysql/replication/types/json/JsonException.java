package io.mzmysql.replication.types.json;

/** Text that is not a JSON document or path. The message is MySQL's reason, and quotes no data. */
public final class JsonException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  static final String TOO_DEEP = "The JSON document exceeds the maximum depth.";

  private final int position;

  JsonException(String reason, int position) {
    super(reason);
    this.position = position;
  }

  public boolean isTooDeep() {
    return TOO_DEEP.equals(getMessage());
  }

  /** The index in the text at which reading stopped. */
  public int position() {
    return position;
  }
}
