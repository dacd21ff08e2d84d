package io.mzmysql.sql.function.regex;

import org.jspecify.annotations.Nullable;

/** One step of a compiled pattern. */
@FunctionalInterface
interface Step {
  /** Follows the last step of a pattern. */
  Step MATCHED = machine -> null;

  /** Returns the step to take next, or null to go back to the last choice. */
  @Nullable Step run(Machine machine);
}
