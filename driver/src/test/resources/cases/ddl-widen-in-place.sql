-- title: Widened columns and appended labels need no reload, in keys and indexes too
-- before
CREATE TABLE t (id INT PRIMARY KEY, u TINYINT UNSIGNED, s VARCHAR(10), m DECIMAL(6,2), w DECIMAL(18,0), e ENUM('a','b'), f SET('x'), x TEXT, dt DATETIME, KEY (m), KEY (w), KEY (s));
INSERT INTO t VALUES (1, 255, 'é', -1.25, 999999999999999999, 'b', 'x', 'text', '2020-01-01 01:02:03');
-- after
ALTER TABLE t MODIFY id BIGINT, MODIFY u INT, MODIFY s VARCHAR(300), MODIFY x MEDIUMTEXT;
ALTER TABLE t MODIFY m DECIMAL(10,4), MODIFY w DECIMAL(25,0), MODIFY dt DATETIME(6);
ALTER TABLE t MODIFY e ENUM('a','b','c'), MODIFY f SET('x','y');
INSERT INTO t VALUES (5000000000, -1, REPEAT('s', 300), 1.2345, 1e20, 'c', 'x,y', '', '2020-01-01 01:02:03.5');
UPDATE t SET e = 'c' WHERE id = 1;
-- check
SELECT id FROM t WHERE m = -1.25;
SELECT id FROM t WHERE w > 5 ORDER BY w;
