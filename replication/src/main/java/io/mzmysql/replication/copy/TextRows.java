package io.mzmysql.replication.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.mysql.cj.NativeSession;
import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.exceptions.CJException;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.exceptions.SQLExceptionsMapping;
import com.mysql.cj.protocol.a.NativeConstants.IntegerDataType;
import com.mysql.cj.protocol.a.NativeMessageBuilder;
import com.mysql.cj.protocol.a.NativePacketPayload;
import com.mysql.cj.protocol.a.NativeProtocol;
import io.mzmysql.replication.mirror.MirroredColumn;
import io.mzmysql.replication.types.Codec;
import io.mzmysql.replication.upstream.Queries;
import io.mzmysql.replication.upstream.Upstream;
import io.mzmysql.store.Row;
import java.sql.Connection;
import java.sql.SQLException;

/**
 * Streams a result as slices of the packets that MySQL sends, with no object for a row or a value.
 * Unless it is read to its end, the connection is of no further use.
 */
public final class TextRows {
  private static final int NULL = 0xFB;
  private static final int TWO_BYTES = 0xFC;
  private static final int THREE_BYTES = 0xFD;
  private static final int LARGEST_PACKET = 1 << 30;

  private final NativeProtocol protocol;
  private NativePacketPayload packet = new NativePacketPayload(1 << 12);
  private int at;

  /** Returns once MySQL has opened the tables. The connection comes from {@link #connect}. */
  public TextRows(Connection connection, String query) throws SQLException {
    NativeSession session = (NativeSession) connection.unwrap(JdbcConnection.class).getSession();
    protocol = session.getProtocol();
    var commands = new NativeMessageBuilder(protocol.getServerSession().supportsQueryAttributes());
    try {
      var command = commands.buildComQuery(null, session, query.getBytes(UTF_8));
      NativePacketPayload first = protocol.sendCommand(command, false, 0);
      first.setPosition(0);
      long columns = first.readInteger(IntegerDataType.INT_LENENC);
      long headers = columns + (protocol.getServerSession().isEOFDeprecated() ? 0 : 1);
      for (int i = 0; i < headers; i++) {
        read();
      }
    } catch (CJException e) {
      throw SQLExceptionsMapping.translateException(e);
    }
  }

  /** A connection whose session sends values, and takes literals, as the codecs expect. */
  public static Connection connect(Upstream upstream) throws SQLException {
    Connection connection = upstream.connect();
    // Connector/J has lowered its limit to the server's, which binds only what is sent there.
    connection
        .unwrap(JdbcConnection.class)
        .getPropertySet()
        .getMemorySizeProperty(PropertyKey.maxAllowedPacket)
        .setValue(LARGEST_PACKET);
    Queries.execute(
        connection,
        "SET character_set_results = NULL, sql_mode = 'ALLOW_INVALID_DATES', sql_auto_is_null = 0,"
            + " sql_select_limit = 18446744073709551615, sql_big_selects = 1,"
            + " net_write_timeout = 3600");
    return connection;
  }

  public boolean next() throws SQLException {
    try {
      read();
    } catch (CJException e) {
      throw SQLExceptionsMapping.translateException(e);
    }
    return !packet.isEOFPacket() && !packet.isResultSetOKPacket();
  }

  private void read() {
    packet = protocol.readMessage(packet);
    protocol.checkErrorMessage(packet);
    at = 0;
  }

  /** Puts the current row's values in a row as the mirror stores them. */
  public void readRow(MirroredColumn[] columns, Row row) {
    for (MirroredColumn column : columns) {
      readValue(column.upstream(), row, column.position());
      if (column.asText()) {
        column.convertToText(row);
      }
    }
  }

  /** Puts the current row's next value in a row, where it is good until {@link #next}. */
  public void readValue(Codec codec, Row row, int column) {
    byte[] data = packet.getByteBuffer();
    int length = data[at++] & 0xFF;
    if (length == NULL) {
      row.setNull(column);
      return;
    }
    if (length > NULL) {
      int size = length == TWO_BYTES ? 2 : length == THREE_BYTES ? 3 : Long.BYTES;
      length = 0;
      for (int i = size - 1; i >= 0; i--) {
        length = (length << Byte.SIZE) | (data[at + i] & 0xFF);
      }
      at += size;
    }
    codec.readText(data, at, length, row, column);
    at += length;
  }
}
