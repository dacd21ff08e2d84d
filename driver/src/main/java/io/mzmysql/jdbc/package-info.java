/**
 * The public surface of the driver. Its subpackages are internal.
 *
 * <p>Invariant: a query gets what MySQL would have answered at one real point in its history, or an
 * error that gives the cause and the remedy.
 */
@NullMarked
package io.mzmysql.jdbc;

import org.jspecify.annotations.NullMarked;
