/**
 * Dates and times packed into a {@code long}.
 *
 * <p>Invariant: the order of the longs is the order of the values, and every value that MySQL can
 * store has a form, zero and impossible dates included.
 */
@NullMarked
package io.mzmysql.replication.types.time;

import org.jspecify.annotations.NullMarked;
