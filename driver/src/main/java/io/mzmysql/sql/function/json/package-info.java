/**
 * MySQL's JSON functions.
 *
 * <p>Invariant: text is parsed where a function takes a document, and becomes a JSON string where
 * it takes a value.
 */
@NullMarked
package io.mzmysql.sql.function.json;

import org.jspecify.annotations.NullMarked;
