/**
 * Aggregate functions, for groups and for window frames alike.
 *
 * <p>Invariant: an accumulator sees only the values of its aggregate's children, and keeps no
 * reference to the array that they came in; its result may be read between any two rows.
 */
@NullMarked
package io.mzmysql.sql.function.aggregate;

import org.jspecify.annotations.NullMarked;
