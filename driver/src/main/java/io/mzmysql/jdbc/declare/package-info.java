/**
 * What users declare in SQL: secrets, connections, sources, tables and databases, as plain values,
 * with the rules for changing them and their saved form. Nothing here reaches MySQL.
 *
 * <p>Invariant: whatever a declaration refers to exists, and no secret is in a message or a {@code
 * toString}.
 */
@NullMarked
package io.mzmysql.jdbc.declare;

import org.jspecify.annotations.NullMarked;
