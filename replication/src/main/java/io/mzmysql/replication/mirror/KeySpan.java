package io.mzmysql.replication.mirror;

import java.util.List;

/**
 * A range of an upstream key, in the order of MySQL's index. A bound is one SQL literal for each
 * key column, or empty for none; only MySQL compares them.
 */
public record KeySpan(List<String> after, List<String> upTo) {
  public static final KeySpan ALL = new KeySpan(List.of(), List.of());

  public KeySpan {
    after = List.copyOf(after);
    upTo = List.copyOf(upTo);
  }
}
