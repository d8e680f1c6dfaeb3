/** One gust, in which the lightest body flies first. */

export const GustPicture = () => (
  <svg class="gust" viewBox="0 0 440 190" aria-hidden="true">
    <path class="streaks" d="M104 38h150M112 66h110M98 96h84M270 24h90M60 126h60" />
    <path class="pole" d="M26 190V26" />
    <path class="sock" d="m30 32 62 14v18l-62 8z" />
    <path class="stripes" d="m43 35 12 2.7v31l-12 1.6zm25 5.6 12 2.7v22.3l-12 1.5z" />
    <path class="trail" d="M176 172q84-8 138-66M226 104q80-6 146-48" />
    <rect class="heavy" x="104" y="136" width="62" height="53" rx="3" />
    <rect class="tumbling" x="224" y="134" width="38" height="38" rx="3" />
    <g class="rolling">
      <circle cx="330" cy="92" r="22" />
      <path d="m330 92 15-15" />
    </g>
    <g class="flying">
      <circle cx="388" cy="46" r="13" />
      <path d="m388 46 12 4" />
    </g>
    <g class="resting">
      <circle cx="384" cy="159" r="30" />
      <path d="m384 159-12-27" />
    </g>
  </svg>
);
