/**
 * Splits MySQL statements into tokens, and quotes names and text for the SQL that we write.
 *
 * <p>Invariant: the tokens are those that the server sees under the same {@code sql_mode} and
 * version, and each remembers its place in the source text.
 */
@NullMarked
package io.mzmysql.replication.lexer;

import org.jspecify.annotations.NullMarked;
