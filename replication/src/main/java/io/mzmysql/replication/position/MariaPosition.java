package io.mzmysql.replication.position;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A position on MariaDB. On one server its place orders it; the GTIDs carry it over to a replica.
 *
 * @param gtids the last transaction of each domain, in the domains' order
 * @param others the last of each other server that has written in a domain
 * @param last a streamed transaction, as a rule the last, by whose time a replica is recognised
 */
public record MariaPosition(
    List<MariaGtid> gtids, List<MariaGtid> others, @Nullable Gtid last, @Nullable Place place)
    implements BinlogPosition {
  static final String KIND = "mariadb";
  private static final String OTHERS = "/";
  private static final Comparator<MariaGtid> BY_DOMAIN =
      Comparator.comparingLong(MariaGtid::domain);

  public static MariaPosition parse(String gtids) {
    return new MariaPosition(
        MariaGtid.parseAll(gtids).stream().sorted(BY_DOMAIN).toList(), List.of(), null, null);
  }

  static MariaPosition decode(String encoded) {
    String[] fields = Place.fieldsBefore(encoded);
    String[] lists = (fields[1] + OTHERS).split(OTHERS, -1);
    return new MariaPosition(
        MariaGtid.parseAll(lists[0]),
        MariaGtid.parseAll(lists[1]),
        Gtid.decode(fields),
        Place.decode(encoded));
  }

  /** The same point, knowing the last transaction of each server in each domain. */
  public MariaPosition withState(List<MariaGtid> state) {
    List<MariaGtid> rest =
        state.stream().filter(each -> gtids.stream().noneMatch(each::hasOriginOf)).toList();
    return new MariaPosition(gtids, rest, last, place);
  }

  /** The same point, to be recognised by this transaction. */
  public MariaPosition knownBy(Gtid transaction) {
    return new MariaPosition(gtids, others, transaction, place);
  }

  /** The same point on another server, where its place is not known. */
  public MariaPosition elsewhere() {
    return new MariaPosition(gtids, others, last, null);
  }

  /** Whether a transaction is known to lie before this point. */
  public boolean holds(MariaGtid transaction) {
    return state()
        .anyMatch(
            each -> each.hasOriginOf(transaction) && transaction.leadOver(each.sequence()) == 0);
  }

  private Stream<MariaGtid> state() {
    return Stream.concat(gtids.stream(), others.stream());
  }

  @Override
  public MariaPosition at(Place other) {
    return new MariaPosition(gtids, others, last, other);
  }

  @Override
  public MariaPosition after(Gtid transaction, @Nullable Place end) {
    MariaGtid latest = MariaGtid.of(transaction);
    MariaPosition next = new MariaPosition(with(latest), others, transaction, end);
    int domain = Collections.binarySearch(gtids, latest, BY_DOMAIN);
    return domain >= 0 && gtids.get(domain).hasOriginOf(latest)
        ? next
        : next.withState(state().toList());
  }

  /** The position whose domain goes on with this transaction. */
  public MariaPosition before(MariaGtid next) {
    List<MariaGtid> earlier =
        with(new MariaGtid(next.domain(), next.server(), next.sequence() - 1));
    return new MariaPosition(
        earlier.stream().filter(gtid -> gtid.sequence() != 0).toList(), List.of(), null, null);
  }

  private List<MariaGtid> with(MariaGtid latest) {
    if (gtids.size() == 1 && gtids.get(0).domain() == latest.domain()) {
      return List.of(latest);
    }
    List<MariaGtid> all = new ArrayList<>(gtids);
    int index = Collections.binarySearch(all, latest, BY_DOMAIN);
    if (index >= 0) {
      all.set(index, latest);
    } else {
      all.add(~index, latest);
    }
    return Collections.unmodifiableList(all);
  }

  @Override
  public boolean includes(Position other) {
    if (place != null && other instanceof MariaPosition maria && maria.place != null) {
      return place.reaches(maria.place);
    }
    return transactionsBehind(other) == 0;
  }

  @Override
  public long transactionsBehind(Position other) {
    return other instanceof MariaPosition maria
        ? maria.leadOver(gtids, (ours, theirs) -> ours.domain() == theirs.domain())
        : 1;
  }

  /** How many of the transactions up to here a server lacks, given the last of each origin. */
  public long lackedBy(List<MariaGtid> state) {
    return leadOver(state, MariaGtid::hasOriginOf);
  }

  private long leadOver(List<MariaGtid> reached, BiPredicate<MariaGtid, MariaGtid> comparable) {
    long lead = 0;
    for (MariaGtid ours : gtids) {
      long sequence = 0;
      for (MariaGtid theirs : reached) {
        sequence = comparable.test(ours, theirs) ? theirs.sequence() : sequence;
      }
      lead += Math.min(ours.leadOver(sequence), Long.MAX_VALUE - lead);
    }
    return lead;
  }

  @Override
  public long transactionCount() {
    return lackedBy(List.of());
  }

  @Override
  public long commitMicros() {
    return last == null ? 0 : last.commitMicros();
  }

  @Override
  public String gtidText() {
    return toString();
  }

  @Override
  public String encode() {
    return KIND + " " + this + OTHERS + text(others) + Gtid.encode(last) + Place.encode(place);
  }

  @Override
  public String toString() {
    return text(gtids);
  }

  private static String text(List<MariaGtid> list) {
    return list.stream().map(MariaGtid::toString).collect(Collectors.joining(","));
  }
}
