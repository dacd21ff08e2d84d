/**
 * MySQL's functions on strings: editing, searching, regular expressions, encodings and hashes.
 *
 * <p>Invariant: positions and lengths count characters in text, and bytes in a binary string.
 */
@NullMarked
package io.mzmysql.sql.function.string;

import org.jspecify.annotations.NullMarked;
