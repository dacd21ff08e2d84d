-- title: Rows written through views, upserts and ORDER BY arrive, and LOCK TABLES changes nothing
-- not on MARIADB: it has no row alias in INSERT
-- before
CREATE TABLE t (id INT PRIMARY KEY, u INT UNIQUE, v INT);
CREATE VIEW w AS SELECT id, v FROM t WHERE v > 0;
INSERT INTO t VALUES (1, 1, 1), (2, 2, 2);
-- after
SET autocommit = 0;
LOCK TABLES t WRITE;
INSERT INTO t VALUES (3, 1, 9) ON DUPLICATE KEY UPDATE id = VALUES(id), v = VALUES(v);
UPDATE IGNORE t SET u = 2;
UNLOCK TABLES;
UPDATE w SET v = v + 1;
COMMIT AND CHAIN;
DELETE FROM w ORDER BY id LIMIT 1;
ALTER TABLE t ADD x INT DEFAULT 1;
ROLLBACK;
