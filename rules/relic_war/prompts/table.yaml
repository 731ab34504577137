words:
  accept_contract: [take the cord, 接过绳子]
  break_contract: [drop the cord, 松开绳子]
  lend_mana: [lend breath, 借出气息]
  buy_mana: [buy breath, 买气息]
  command: [undo a knot, 解开绳结]
  hang_relic: [hang the plumb, 挂锤]
