/**
 * The door to queries. Text is parsed ({@code parse}), its names and types are resolved ({@code
 * bind}) into a typed tree ({@code tree}), and that tree is run ({@code exec}, {@code h2}).
 *
 * <p>Invariant: a query reads only the pinned view that it was given, with a plan that was bound
 * against the very definitions in that view. It gives MySQL's answer or throws {@code SqlError}.
 */
@NullMarked
package io.mzmysql.sql;

import org.jspecify.annotations.NullMarked;
