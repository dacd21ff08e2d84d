/**
 * MySQL's arithmetic and calendar on plain values, and its lenient reading of numbers and dates.
 *
 * <p>Invariant: everything here is a pure function that knows no expression and no session.
 */
@NullMarked
package io.mzmysql.sql.expr.scalar;

import org.jspecify.annotations.NullMarked;
