/**
 * Typed scalar expressions with MySQL's meaning, independent of the parser and of H2.
 *
 * <p>Invariant: types are resolved when a node is built. The builders ({@code Operators}, {@code
 * Comparisons}, {@code Conditionals}, {@code Conversions}) insert every conversion as a node, so
 * evaluation never inspects a type, and a node's value is always of the class that its type names.
 */
@NullMarked
package io.mzmysql.sql.expr;

import org.jspecify.annotations.NullMarked;
