package io.mzmysql.replication.position;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PositionTest {
  private static final String SERVER = "3e11fa47-71ca-11e1-9e33-c80aa9429562";
  private static final Place START = Place.of("bin log.000002", 157);

  static List<BinlogPosition> beginnings() {
    return List.of(
        GtidPosition.parse(""),
        new FilePosition(START, null, 0),
        new FilePosition(START, GtidSet.EMPTY, 0),
        MariaPosition.parse(""),
        MariaPosition.parse("7-1-5, 0-2-9").at(START));
  }

  @ParameterizedTest
  @MethodSource("beginnings")
  void positionSurvivesItsStoredFormAndLiesAfterItsBeginning(BinlogPosition start) {
    Place end =
        new Place(
            START.fileName(), new BinlogOffset(2, 900), new Place.Witness(869, -5, 1_700_000_000));
    Position later = start.after(new Gtid(new MariaGtid(3, 1, 4).origin(), 4, 20, 10), end);
    assertThat(Position.decode(start.encode())).isEqualTo(start);
    assertThat(Position.decode(later.encode())).isEqualTo(later);
    assertThat(later.includes(start)).isTrue();
    assertThat(start.includes(later)).isFalse();
  }

  @Test
  void storedFormWithNoPlaceIsRead() {
    Gtid last = new Gtid(new GtidOrigin(UUID.fromString(SERVER), ""), 3, 20, 10);
    assertThat(Position.decode("gtid %1$s:1-3 %1$s  3 20 10".formatted(SERVER)))
        .isEqualTo(new GtidPosition(GtidSet.parse(SERVER + ":1-3"), last, null));
  }

  @Test
  void witnessStoredWithoutItsFilesTimeMatchesByItsChecksum() {
    Place stored = ((FilePosition) Position.decode("file ? 0 @ 900 869 -5 binlog.000002")).place();
    assertThat(stored.witness().matches(new Place.Witness(869, -5, 7))).isTrue();
    assertThat(stored.witness().matches(new Place.Witness(869, 5, 7))).isFalse();
  }

  @Test
  void mariaDbRemembersEachServerThatWroteInADomain() {
    Gtid afterFailover = new Gtid(new MariaGtid(0, 2, 11).origin(), 11, 0, 0);
    String stored = MariaPosition.parse("0-1-10").after(afterFailover, null).encode();
    assertThat(MariaGtid.parseAll("0-1-10, 0-1-11, 0-2-11, 0-3-1"))
        .filteredOn(((MariaPosition) Position.decode(stored))::holds)
        .isEqualTo(MariaGtid.parseAll("0-1-10, 0-2-11"));
  }

  @Test
  void mariaDbSequenceNumbersAreUnsigned() {
    MariaPosition low = MariaPosition.parse("0-1-9223372036854775807,1-1-5");
    MariaPosition high = MariaPosition.parse("0-1-9223372036854775809,1-1-5");
    assertThat(Position.decode(high.encode())).isEqualTo(high);
    assertThat(low.transactionsBehind(high)).isEqualTo(2);
    assertThat(high.includes(low)).isTrue();
    assertThat(low.holds(high.gtids().get(0))).isFalse();
    assertThat(high.transactionCount()).isEqualTo(Long.MAX_VALUE);
  }

  @Test
  void mariaDbCountsEachDomainWhicheverServerWroteIt() {
    assertThat(
            MariaPosition.parse("0-1-10,5-1-2")
                .transactionsBehind(MariaPosition.parse("0-2-13,9-2-1")))
        .isEqualTo(4);
  }
}
