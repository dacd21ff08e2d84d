/**
 * Reads logged statements, and works out what they did to the definitions.
 *
 * <p>It takes two steps. {@link io.mzmysql.replication.schema.ddl.Ddl} turns a statement into
 * effects on names, which needs no definitions. An effect that creates or alters a table is then
 * applied to the definition that held at that point.
 *
 * <p>Invariant: nothing is guessed. MySQL ran the statement, so it is valid and is not checked
 * again; but a clause that is not read to its last token, or a value whose conversion is not
 * certain, leaves the table without a definition, to be read from MySQL. No reason given for that
 * quotes the statement.
 */
@NullMarked
package io.mzmysql.replication.schema.ddl;

import org.jspecify.annotations.NullMarked;
