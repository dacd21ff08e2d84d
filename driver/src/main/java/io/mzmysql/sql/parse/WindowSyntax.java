package io.mzmysql.sql.parse;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What follows OVER, or the definition of a named window.
 *
 * @param base the named window that this one starts from
 * @param bare whether it is that name alone, with no parentheses
 */
public record WindowSyntax(
    @Nullable String base,
    boolean bare,
    List<Syntax> partition,
    List<Syntax.Order> order,
    @Nullable Extent extent) {

  /** A frame: ROWS, or else RANGE. */
  public record Extent(boolean rows, Bound start, Bound end) {}

  /**
   * One end of a frame.
   *
   * @param unit the unit of a distance that is an INTERVAL
   */
  public record Bound(Edge edge, @Nullable Syntax distance, @Nullable String unit) {}

  /** Where a frame starts or ends, from first to last. */
  public enum Edge {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }
}
