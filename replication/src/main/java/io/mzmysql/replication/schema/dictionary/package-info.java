/**
 * Reads definitions from MySQL's dictionary.
 *
 * <p>A table is read from SHOW CREATE TABLE by the parser that also follows DDL, so the two cannot
 * disagree on form, and one statement gives one state of the table.
 *
 * <p>Invariant: labels and defaults are exact. What the dictionary prints with a loss is asked for
 * again in a way that loses nothing, or else the table cannot be read.
 */
@NullMarked
package io.mzmysql.replication.schema.dictionary;

import org.jspecify.annotations.NullMarked;
