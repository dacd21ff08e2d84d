package io.mzmysql.jdbc.passthrough;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the text of a statement says about where it runs.
 *
 * @param reason why it needs MySQL, as a clause; empty if it does not
 * @param ownSyntax what in it only the mirror understands, hidden columns aside
 * @param underscored its names that begin with an underscore, in lower case
 * @param names all of its names, if any is underscored
 * @param lasting why the connection stays on MySQL after it
 * @param explain whether it is a plain EXPLAIN of the statement that the rest describes
 */
record Reading(
    Route route,
    String reason,
    @Nullable String ownSyntax,
    Set<String> underscored,
    Set<String> names,
    @Nullable String lasting,
    boolean explain) {

  /** A call of JDBC's that has no text. */
  static Reading of(Route route) {
    return new Reading(route, "", null, Set.of(), Set.of(), null, false);
  }

  Reading routed(Route other, String why) {
    return new Reading(other, why, ownSyntax, underscored, names, lasting, explain);
  }
}
