package io.mzmysql.jdbc.declare;

import io.mzmysql.replication.schema.TableName;
import org.jspecify.annotations.Nullable;

/**
 * An upstream table under a local name.
 *
 * @param upstream as typed
 * @param pin null for a subsource, which follows upstream DDL
 */
public record DeclaredTable(
    long id, TableName name, String source, TableName upstream, @Nullable Pin pin) {
  public DeclaredTable with(Pin newPin) {
    return new DeclaredTable(id, name, source, upstream, newPin);
  }
}
