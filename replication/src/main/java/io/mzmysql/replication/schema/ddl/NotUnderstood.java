package io.mzmysql.replication.schema.ddl;

/** What a statement did cannot be worked out for certain. The message names the feature. */
final class NotUnderstood extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotUnderstood(String feature) {
    super(feature);
  }
}
