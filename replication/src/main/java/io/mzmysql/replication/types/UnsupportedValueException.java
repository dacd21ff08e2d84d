package io.mzmysql.replication.types;

/** A stored value that cannot be given MySQL's meaning. The message names the feature. */
public final class UnsupportedValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnsupportedValueException(String feature) {
    super(feature);
  }
}
