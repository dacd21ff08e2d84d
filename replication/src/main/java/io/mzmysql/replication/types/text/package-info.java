/**
 * MySQL's character sets and collations.
 *
 * <p>Invariant: text decodes and compares as on the server, from tables that were read from a
 * server. A collation with no table says so and compares nothing.
 */
@NullMarked
package io.mzmysql.replication.types.text;

import org.jspecify.annotations.NullMarked;
