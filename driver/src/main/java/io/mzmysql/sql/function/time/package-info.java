/**
 * MySQL's date and time functions.
 *
 * <p>Invariant: what is no date gives NULL, never an error, and a zero month or day passes only
 * through the functions that MySQL lets it through.
 */
@NullMarked
package io.mzmysql.sql.function.time;

import org.jspecify.annotations.NullMarked;
