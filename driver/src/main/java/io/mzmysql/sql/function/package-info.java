/**
 * MySQL's built-in functions, one class for each family.
 *
 * <p>Invariant: a function's definition runs once, at bind time, and converts the arguments and
 * fixes the result type there; its body sees only values of those types. A function that is not
 * registered is refused by name.
 */
@NullMarked
package io.mzmysql.sql.function;

import org.jspecify.annotations.NullMarked;
